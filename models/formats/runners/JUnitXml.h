#pragma once

#include "formats/Assembler.h"
#include "input/TextStream.h"

namespace flakescope {

bool isJUnitXml(std::string_view head);

/// Reports the whole file as one session. Throws InputError for what is malformed or past a limit, after it has
/// reported the test cases before that point.
void readJUnitXml(TextStream& text, Assembler& assembler);

} // namespace flakescope
