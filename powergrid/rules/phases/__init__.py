"""The five phases. Each checks its own actions and carries them out."""
