"""Characters in the making."""
