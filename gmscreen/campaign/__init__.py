"""The records of a campaign, and the steps that change them."""
