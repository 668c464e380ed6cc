/**
 * The layout of the 32-bit integers that guest and host share. Calls without arguments travel here, since making and
 * parsing text for them took most of a run's time. The guest queues a method and a site for each; the host writes its reply.
 */
export const QUEUE_LENGTH_AT = 0;
export const REPLY_AT = 1;
export const QUEUE_AT = 64;
export const MAILBOX_LENGTH = 1024;
/** Set once the run is over. */
export const IS_OVER_AT = QUEUE_AT - 1;
/** How often the engine has asked whether to stop: the guest's only measure of the work done. */
export const POLLS_AT = QUEUE_AT - 2;
/** Set while the guest turns a value into text for printing. */
export const IS_FORMATTING_AT = QUEUE_AT - 3;
