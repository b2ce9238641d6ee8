"""What a reply can ask for: `grammar` reads the lines, and the other modules carry them out."""
