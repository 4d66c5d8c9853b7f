"""Events, refusals and reasons as sentences, in the user's language."""
