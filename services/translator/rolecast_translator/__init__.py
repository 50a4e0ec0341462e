"""French into English."""
