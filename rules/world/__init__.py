"""What is said in the world."""
