"""The neural models: NLI, question answering and chat."""
