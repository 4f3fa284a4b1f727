package io.millrace.protocol.message;

import io.millrace.protocol.Message;

/** The body of a response. */
public interface Response extends Message {}
