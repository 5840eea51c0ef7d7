"""The areas of a level and the chokepoints between them, and placing things by those."""
