"""Tables, icons and the sample fight, installed as `gmscreen_resources`."""
