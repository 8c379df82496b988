"""Drawing, posing and packing tools that every picture shares."""
