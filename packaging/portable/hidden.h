#pragma once

/// The launcher puts this before each variable that the bundle's loader must not see. The preloaded library takes it
/// off again before the program starts.
#define HIDDEN_PREFIX "FLAKESCOPE_HIDDEN_"
