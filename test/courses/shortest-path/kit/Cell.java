public record Cell(int row, int col) {}
