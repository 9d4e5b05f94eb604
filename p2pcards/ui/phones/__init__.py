"""The second listener, through which phones play and any screen watches."""
