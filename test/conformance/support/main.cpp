#include "support/suite.h"

int main(int argc, char** argv) { return conformance::runSuite(argc, argv); }
