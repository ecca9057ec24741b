timeout
