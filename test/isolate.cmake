# CTest reads this, and every test inherits it: the developer's own config file must change nothing.
set(ENV{URCHIN_CONFIG} /dev/null)
