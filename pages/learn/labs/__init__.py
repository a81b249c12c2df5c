"""The lesson's labs, each named by the key of its step."""
