// Works out what a game shows in each frame.
#pragma once

#include "puzzle/picture.h"
