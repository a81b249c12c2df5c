"""What a running app needs: its cache, its worker, its folders and its host’s choices."""
