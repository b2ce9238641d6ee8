"""The board, drawn as SVG and PNG."""
