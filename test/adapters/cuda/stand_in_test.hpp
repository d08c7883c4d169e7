// The fixture of tests on the CUDA stand-in, and access to the stand-in's controls.
#pragma once

#include "cuda/native.h"
#include "cuda/stand_in.h"
#include "double_test.hpp"

#define STAND_IN(name) ::conformance::theDouble().control<decltype(cudaStandIn##name)>(#name)

namespace conformance {

using StandInTest = WatchedTest<CudaTest>;

}  // namespace conformance
