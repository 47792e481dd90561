#pragma once

#include "stats/Rate.h"
#include "views/charts/Style.h"

namespace flakescope {

/// A rate as a bar on a track that ends at `highest`, with its interval as a whisker if it has more than one try.
void paintRate(QPainter& painter, const Style& style, const QRectF& track, const Rate& rate, double highest,
               const QColor& colour);

/// An interval, from one x to another, with ends that reach up and down from `middle`. It uses the painter's pen.
void paintWhisker(QPainter& painter, double low, double high, double middle, double reach);

} // namespace flakescope
