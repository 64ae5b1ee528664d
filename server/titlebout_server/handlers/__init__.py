"""Every RPC, apart from any transport."""
