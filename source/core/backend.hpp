// The classes of the adapter that the shared code is being compiled for.
#pragma once

#include URCHIN_BACKEND_HEADER
