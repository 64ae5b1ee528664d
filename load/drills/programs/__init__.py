"""The programs that stand beside a server in a drill, and what is read off them."""
