#pragma once

#include "base/log/record.hpp"

namespace urchin::loader {

/// The least level that any subscription of urchin.h wants.
log::Level subscribedLevel();

void offerToSubscribers(const log::Record& record);

}  // namespace urchin::loader
