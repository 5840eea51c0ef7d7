"""The workshop: regenerating, inspecting and designing levels."""
