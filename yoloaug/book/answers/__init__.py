"""The answer keys, one file a chapter. Reading them spoils the exercises."""
