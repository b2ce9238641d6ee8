"""What an operator watches: how long moves take, games that stand still, and the logs."""
