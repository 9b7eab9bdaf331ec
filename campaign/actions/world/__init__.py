"""What is said in the world, and what the characters have changed."""
