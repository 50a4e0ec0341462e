"""The encoder and its adapters, handed to the stages that read it."""
