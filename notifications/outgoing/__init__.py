"""Mail on its way out: notices are written up as letters, and letters are sent."""
