"""The data engine and the training of both models. It needs the `train` extra, and nothing else imports it."""
