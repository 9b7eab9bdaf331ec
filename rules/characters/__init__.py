"""Who a character is, and how one is made."""
