// Every class that the shared code needs from an adapter.
#pragma once

#include "opencl/context.hpp"
#include "opencl/device.hpp"
#include "opencl/event.hpp"
#include "opencl/fence.hpp"
#include "opencl/kernel.hpp"
#include "opencl/mem.hpp"
#include "opencl/native_recording.hpp"
#include "opencl/platform.hpp"
#include "opencl/program.hpp"
#include "opencl/queue.hpp"
#include "opencl/sampler.hpp"
