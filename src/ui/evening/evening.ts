// The parts of the page that have nothing to show until a match has been played.
import './podium.ts';
import './points.ts';
import './score-chart.ts';
