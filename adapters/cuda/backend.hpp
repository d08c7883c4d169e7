// The classes that the shared code and the entry points call.
#pragma once

#include "cuda/context.hpp"
#include "cuda/context_scope.hpp"
#include "cuda/device.hpp"
#include "cuda/event.hpp"
#include "cuda/kernel.hpp"
#include "cuda/mem.hpp"
#include "cuda/native_recording.hpp"
#include "cuda/platform.hpp"
#include "cuda/program.hpp"
#include "cuda/queue.hpp"
#include "cuda/sampler.hpp"
#include "cuda/stream.hpp"
#include "cuda/virtual_mem.hpp"
