"""What reads games and changes none."""
