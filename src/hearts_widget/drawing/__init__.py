"""What several features draw with: cards, positions, scales, pages and the inspector."""
