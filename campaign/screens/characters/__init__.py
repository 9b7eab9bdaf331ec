"""A character's sheet, and the making of one."""
