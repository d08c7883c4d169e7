#include "loader/state/loader_log.hpp"

#include "base/settings/settings.hpp"
#include "layers/stack.hpp"

namespace urchin::loader {

constinit log::Channel loaderLog{"LOADER"};

void configureLogs(const Settings& settings, SettingsReader& reader) {
  // In SYCL_UR_TRACE, the value 1 asks for the search for adapters and the value 2 for the calls.
  const auto whenTracing = [&](int bit) {
    return settings.syclTrace & bit ? LogSetting{log::Level::Info, LogSetting::Output::Stdout}
                                    : LogSetting();
  };
  loaderLog.configure(settings, reader, whenTracing(1));
  layers::tracingLog.configure(settings, reader, whenTracing(2));
  // A user who turns a layer on through the settings wants to see its findings. A program that
  // turns one on sets its own callback.
  const bool implied = !settings.layers.empty() && !settings.log.level;
  layers::validationLog.configure(settings, reader,
                                  implied ? LogSetting{log::Level::Error} : LogSetting());
}

}  // namespace urchin::loader
