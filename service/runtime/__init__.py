"""What any event-sourced service needs at run time. It knows nothing of Hearts."""
