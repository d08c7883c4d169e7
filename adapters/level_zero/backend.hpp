// The classes that the shared code and the entry points call.
#pragma once

#include "level_zero/command_encoder.hpp"
#include "level_zero/context.hpp"
#include "level_zero/device.hpp"
#include "level_zero/event.hpp"
#include "level_zero/kernel.hpp"
#include "level_zero/mem.hpp"
#include "level_zero/native_recording.hpp"
#include "level_zero/platform.hpp"
#include "level_zero/program.hpp"
#include "level_zero/queue.hpp"
#include "level_zero/sampler.hpp"
#include "level_zero/virtual_mem.hpp"
