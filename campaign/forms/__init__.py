"""Forms turn what was typed into plain values."""
