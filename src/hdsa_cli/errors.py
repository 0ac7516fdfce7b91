"""Failures that a user can act on. The command prints each as one line."""


class HdsaError(Exception):
    """Base of every error that hdsa raises on purpose."""

    exit_code = 1


class InputError(HdsaError):
    """A file cannot be read as a PDF with text."""


class OutputError(HdsaError):
    """A result cannot be saved."""


class DeviceError(HdsaError):
    """The device that was asked for cannot run the models."""


class UsageError(HdsaError):
    """The arguments contradict each other."""

    exit_code = 2
