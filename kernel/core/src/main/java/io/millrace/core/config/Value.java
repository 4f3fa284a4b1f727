package io.millrace.core.config;

/**
 * A setting's value as it was written.
 *
 * @param text empty for a null
 * @param place where a user would go to change it: a file and line, a variable or an option
 */
record Value(String text, String place) {}
