"""The Last Gasp (Pyramid 3/44): five rules for fatigue, which work singly or together."""
