// A shared library that is no adapter.
#ifdef FAKE_MISSING_SYMBOL
extern "C" int fakeMissingSymbol();
#else
static int fakeMissingSymbol() { return 0; }
#endif

extern "C" [[gnu::visibility("default")]] int fakePlainFunction() { return fakeMissingSymbol(); }
