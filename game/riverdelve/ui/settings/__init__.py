"""The settings: putting them into effect, remembering them, and the menus that change them."""
