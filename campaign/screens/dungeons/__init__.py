"""The dungeon turn, the referee's key and the players' map."""
