class UserError(ValueError):
    """Bad input, with a message that names the cause and the remedy. Pages and commands show it as it is."""
