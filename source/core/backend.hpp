// The classes of the adapter that the shared code is being compiled for.
#pragma once

#include "core/commands/command_buffer.hpp"
#include URCHIN_BACKEND_HEADER
