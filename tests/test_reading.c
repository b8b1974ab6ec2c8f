/* How text is understood: one-line puzzles, drawings, streams, and what is refused. */
#include "support.h"

static int east_asian_width(uint32_t code) {
    return code >= 0x300 && code < 0x370 ? 0 : code >= 0x3000 ? 2 : 1;
}

static const crypta_rules usual = {.character_width = east_asian_width};

static void assert_reads_as(const char *text, const crypta_rules *rules, const char *expected,
                            bool columns) {
    /* The second round checks that what is printed reads back. */
    for (int round = 0; round < 2; round++, text = expected) {
        crypta_puzzle *puzzle = parsed(text, rules);
        Buffer printed = {};
        crypta_print_puzzle(&printed, puzzle, nullptr, columns);
        assert_string_equal(buffer_string(&printed), expected);
        crypta_buffer_free(&printed);
        crypta_puzzle_free(puzzle);
    }
}

static const char *const line_readings[][2] = {
    {"32. send+more==money # Dudeney", "SEND + MORE = MONEY"},
    {"1) \"AB\" + \xE2\x80\x9C"
     "CD\xE2\x80\x9D = 'EF'",
     "AB + CD = EF"},
    {"\"A + '12' = B\"", "A + '12' = B"},
    {"AB*'12'=CD+EF=GH", "AB * '12' = CD + EF = GH"},
    {"S E N D + M O R E = M O N E Y", "SEND + MORE = MONEY"},
    {"TWOxTWO=SQUARE", "TWO * TWO = SQUARE"},
    {"12x3?=4??", "12 * 3? = 4??"},
    {"1x2+ab=cd", "1X2 + AB = CD"},
    {"two x two = six", "TWO * TWO = SIX"},
    {"AB X (C+D) = E", "AB * (C + D) = E"},
    {"A B x C = s i x", "AB * C = SIX"},
    {"A X B = C", "AXB = C"},
    {"A×B·C÷D−E–F≠G≤H≥I<>J", "A * B * C / D - E - F != G <= H >= I != J"},
    {"A**B//C%D>=E<=F>G", "A^B // C % D >= E <= F > G"},
    {"A²+B¹⁰=√C+√(D+E)", "A^2 + B^10 = sqrt(C) + sqrt(D + E)"},
    {"A²^B=C!!+D³!", "(A^2)^B = (C!)! + (D^3)!"},
    {"A!==B", "A! = B"},
    {"A!=B, A<B && this+and=B and Prime (A);", "A != B; A < B; THIS + AND = B; prime(A)"},
    {"ＡＢ＋□＝ｃ", "AB + ? = C"},
    {"kı+ki=é", "Kı + KI = É"},
    {"e\xCC\x81+e=ß", "E\xCC\x81 + E = ß"},
    {"\xEF\xBB\xBF"
     "A\xC2\xAD"
     "B\xC2\xA0+\t❤\xEF\xB8\x8F=★\r\n",
     "AB + ❤ = ★"},
    {"A+ # wrapped\nB=C", "A + B = C"},
    {"AB\nCD-\n---\nEF", "AB - CD = EF"},
    {"AB+\nCD-\nEF\n===\nGH", "AB + CD - EF = GH"},
    {"AB\nCD+\nEF-\n___\nGH", "AB + CD - EF = GH"},
    {"3.  AB\n  x CD\n= EFG", "AB * CD = EFG"},
    {"AB\nCDx\n~~~\nEFG", "AB * CD = EFG"},
    {"ab\nx cd\n---\nefg", "AB * CD = EFG"},
    {"A B\nX  C D\n---\nE F G", "AB * CD = EFG"},
    {"A B\n+ X C D\n- - -\nE F G", "AB + XCD = EFG"},
    {"(1) ABCD X 4 = DCBA", "ABCD * 4 = DCBA"},
    {"(1) + A = B", "(1) + A = B"},
    {"AB\nCD\n------ -\nEF", "AB - CD = EF"},
    {"AB\nCD\n______ x\nEF", "AB * CD = EF"},
    {"1.\nAB\n+\nCD\n......\nEF", "AB + CD = EF"},
    {"AB +\nCD =\n---\nEF", "AB + CD = EF"},
    {"AB -\nCD =\nEF", "AB - CD = EF"},
    {"AB\n+)CD\nーーー\nEF", "AB + CD = EF"},
    {"- A+B=CDE?", "A + B = CDE"},
    {"Q1. $AB \\times C = \\text{DEF}$!", "AB * C = DEF"},
    {"Puzzle 3: 「AB : C = D」.", "AB / C = D"},
    {"-A+B=L!", "-A + B = L!"},
    {"- A - B = - C", "-A - B = -C"},
    {"A+B=I?", "A + B = I?"},
    {"A?+B=CDE?", "A? + B = CDE?"},
    {"A+B=CDE□", "A + B = CDE□"},
    {"A=(BCD!)", "A = (BCD!)"},
    {"A=BCD!;", "A = BCD!;"},
    {"A=BCD?!;", "A = BCD?!;"},
    {"⬜A+☐▢=_B+[ ]", "?A + ?? = ?B + ?"},
    {"КОТ х Я = СЫР", "КОТ * Я = СЫР"},
    {"A+٣=B", "A + 3 = B"},
    {"AB+CD\n= EF", "AB + CD = EF"},
    {"AB\nCD\nEFG", "AB + CD = EFG"},
    {"AB\n-CD\nEF", "AB - CD = EF"},
    {"AB\n+CD\n---\nEF\n-G", "AB + CD = EF - G"},
    {" AB\n+CD\n---\n EF\nwhere A=1.\nodd(B)", "AB + CD = EF; A = 1; odd(B)"},
    {" AB\n+CD\n---\n EF\nN in 5..7\nN*N=AB or not odd(F)",
     "AB + CD = EF; N in 5..7; N * N = AB or not odd(F)"},
    {"A=1 and B=2 or C=3 && D=4 || E=5", "A = 1 and B = 2 or C = 3 and D = 4 or E = 5"},
    {"A=1 AND (B=2 or C=3) and where D=4", "A = 1; (B = 2 or C = 3); D = 4"},
    {"not A<B<C, not not is_odd(A)", "not (A < B < C); not not odd(A)"},
    {"NOT+NOT=OR and NOT x TO=AND", "NOT + NOT = OR; NOT * TO = AND"},
    {"not x<3; not -A<B; NOT -A<B", "not (X < 3); not (-A < B); NOT - A < B"},
    {"COUNT(A=1,B<2)=Max(A,B,3)", "count(A = 1, B < 2) = max(A, B, 3)"},
    {"n²=AB; N in -9 .. 9.", "N^2 = AB; N in -9..9"},
    {"AB₁₆=1F_{7}+A_", "AB_{16} = 1F_{7} + A?"},
    {"ABC*EF=GHI+MAX(0)=K", "ABC * EF = GHI + 'MAX'(0) = K"},
    {"A ) ANAGRAM ( TO", "ANAGRAM / A = TO"},
    {"7)3?5\n-----\n ?5", "3?5 / 7 = ?5"},
    {"  AB\n√CDEF", "sqrt(CDEF) = AB"},
    {"JE*BB=JE+JEA=BADE", "JE * BB = JE + JEA(0) = BADE"},
    {"JE*BB=(JE+JEA)=BADE", "JE * BB = (JE + JEA) = BADE"},
    {"AB×CD=EF; +GH=IJK", "AB * CD = EF + GH(0) = IJK"},
    {"AB*C=DE()=DE", "AB * C = DE() = DE"},
    {"ABC*EF=GHI+ABS(0)=K", "ABC * EF = GHI + 'ABS'(0) = K"},
    {"A=ABS(B)+abs(0)", "A = abs(B) + abs(0)"},
    {"ABCD*EF=GHIJ+'SQRT'(0)=K", "ABCD * EF = GHIJ + 'SQRT'(0) = K"},
    {"EIA÷TH=HD; -NR=ANA; -ANA=P", "EIA / TH = HD; - NR = ANA; - ANA = P"},
    {"ABCD/E=FGH; -IJ=KCD; -LM=N", "ABCD / E = FGH; - IJ(00) = KCD; - LM = N"},
    {"AB/C=D-E=F", "AB / C = D - E = F"},
    {"√DIER=ED-NF=AAER-AANR=TP", "sqrt(DIER) = ED; - NF = AAER; - AANR = TP"},
    {"A+B=C; x x x; D+E=F; = = =; G+H=I", "A + B = C; * * *; D + E = F; = = =; G + H = I"},
    {"A.\n+ *B\n# a note\n───\nC*D", "A? + ?B = C?D"},
};

static void reads_lines(void **) {
    for (size_t i = 0; i < COUNT_OF(line_readings); i++)
        assert_reads_as(line_readings[i][0], &usual, line_readings[i][1], false);
    assert_reads_as("A²+'36'=11", &(crypta_rules){.base = 2}, "A^'2' + '36' = 11", false);
    assert_reads_as("a+AxB=B x C", &(crypta_rules){.case_sensitive = true}, "a + AxB = B * C",
                    false);
}

static void reads_and_draws_columns(void **) {
    static const char product[] = "    AB\n×  C0D\n------\n    EF\n  GH\n------\n  IJKL";
    static const char quotient[] =
        "      CD\n     ---\nAB ) EFG\n     HI\n     --\n      JG\n      KL\n      --\n       0";
    static const char *const readings[][2] = {
        {"MONEY=SEND+MORE", "   SEND\n+  MORE\n-------\n  MONEY"},
        {"\tAB\n*      C0D\n--\n\tEF\n+     GH\n--\n      IJKL", product},
        {"AB\nx C0D\n--\nEF\nGH\n--\nIJKL", product},
        {"    AB\nx  C0D\n--\n    EF\n  GH00\n--\n  IJKL", product},
        {"AB*CD=EF+GH=JKL", "   AB\n×  CD\n-----\n   EF\n  GH\n-----\n  JKL"},
        {"AB)EFG(CD\n  -HI\n  --\nJG\n-KL\n--\n0", quotient},
        {"三羊+羊=羊三", "  三羊\n+   羊\n------\n  羊三"},
        {"三A+X=X三", "   三  A\n+      X\n--------\n    X 三"},
        {"A/B=C", "A / B = C"},
        {"EFG : AB = CD\nHI\n JG\n KL", quotient},
        {"AB / EFG \\ CD\n     HI\n      JG\n      KL", quotient},
        {"  AB\nx CD\n---\n  EF\n GHI\n---\n JKL",
         "   AB\n×  CD\n-----\n   EF\n  GHI\n-----\n  JKL"},
        {"AB)EFG(CD\n   HI0\n    JG\n    KL\n     0", quotient},
        {"√AB'CD=EF\nGH\nICD\nICD",
         "   E F\n  ----\n√ ABCD\n  GH\n  --\n   ICD\n   ICD\n   ---\n     0"},
        {"A+BC=D\n- : x\nE*F=G\n-----\nH-I=J\nA>1",
         "----------\nA + BC = D\n-    ÷   ×\nE ×  F = G\n=    =   =\nH -  I = J\nA > 1"},
        {"AB*CD=EF+GH=J", "   AB\n×  CD\n-----\n   EF\n  GH\n-----\n    J"},
        {"sıfır+iki+on=kırk", "  SıFıR\n+   IKI\n+    ON\n-------\n   KıRK"},
    };
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        assert_reads_as(readings[i][0], &usual, readings[i][1], true);
}

static const struct {
    const char *text;
    size_t line, column;
    const char *cause;
} faults[] = {
    {"SEND MORE=MONEY", 1, 6, "missing operator"},
    {"ÉTÉ+$=B", 1, 5, "not '$'"},
    {"A+B", 1, 4, "expected a relation"},
    {"A+B=", 1, 5, "the text ends"},
    {"Puzzle", 1, 1, "title with #"},
    {"(A+B=C", 1, 7, "')'"},
    {"AB)=B", 1, 3, "no '('"},
    {"A(B+C)=D", 1, 2, "missing operator"},
    {"happy(A)", 1, 1, "unknown function"},
    {"digitsun(A)=1", 1, 1, "nearest is digitsum"},
    {"is_palindromic(A)", 1, 1, "nearest is palindrome"},
    {"A=gcd(B)", 1, 3, "gcd takes two or more numbers"},
    {"prime(A, B)", 1, 10, "prime takes one number"},
    {"anagram(A, B, C)", 1, 15, "anagram takes two numbers"},
    {"count(A)=1", 1, 7, "count takes one or more conditions"},
    {"abs(A=1)=1", 1, 5, "abs takes one number"},
    {"(A=1)+1=B", 1, 6, "no number"},
    {"A=1 or 2", 1, 8, "no relation"},
    {"A=1, or B=2", 1, 6, "before or"},
    {"N in 1..9 or A=1", 1, 1, "stands by itself"},
    {"AN=B; N in 1..9", 1, 1, "cannot be a digit"},
    {"N in 9..1", 1, 1, "empty"},
    {"N in 1..9; N in 2..9", 1, 12, "two ranges"},
    {"A=1; AB in 1..99", 1, 9, "one letter"},
    {"N in 1..9; N!=24", 1, 13, "factorial"},
    {"A!=BC; odd(A)", 1, 2, "factorial"},
    {"A+B=C; A,B in 1..9", 1, 8, "a range of its own"},
    {"prime(AB) #1", 1, 11, "hidden digit"},
    {"(AB)_{7}=C", 1, 5, "only a word"},
    {"12_{B}=C", 1, 4, "decimal number"},
    {"A7_{7}=B", 1, 1, "base 7 has no digit 7"},
    {"AB_{65}=C", 1, 3, "from 2 to 64"},
    {"A+odd(B)=C", 1, 3, "by itself"},
    {"odd(B)=C", 1, 7, "by itself"},
    {"A!=B", 1, 2, "factorial"},
    {"A!+B!=C; A<B", 1, 5, "factorial"},
    {"A'+B'=C", 1, 2, "an operator"},
    {"\"A+B=C", 1, 1, "not closed"},
    {"A&B=C", 1, 2, "not '&'"},
    {"1.5+A=B", 1, 2, "not '.'"},
    {"Aⁿ=B", 1, 2, "U+207F"},
    {"👨‍👩+A=B", 1, 2, "U+200D"},
    {"\xC9T\xC9+A=B", 1, 1, "not UTF-8"},
    {"É+E\xCC\x81=B", 1, 3, "mixes composed"},
    {"バ+ハ\xE3\x82\x99=B", 1, 3, "mixes composed"},
    {"\xCC\x81=B", 1, 1, "no letter before"},
    {"A\xCC\x81\xCC\x81\xCC\x81\xCC\x81\xCC\x81\xCC\x81=B", 1, 1, "too many accents"},
    {"Homework\n AB\n+CD\n---\n EF", 1, 1, "title"},
    {"AB\n+CD EF\n---\nGH", 2, 5, "one word"},
    {"AB\nCD\n-EF\n---\nGH", 1, 1, "missing operator"},
    {"AB+\n-CD\n---\nGH", 2, 2, "two different signs"},
    {"AB\n+CD\nx EF\n---\nGH", 1, 1, "both add and multiply"},
    {"-AB\n+CD\n---\nGH", 1, 2, "first row"},
    {"AB\n+CD\n---", 2, 2, "total is missing"},
    {"AB\n---\nCD", 1, 1, "two rows"},
    {"---\n---", 1, 1, "needs rows"},
    {"AB\n+CD\n---\n-EF", 4, 2, "no sign"},
    {"AB\n+CD\n---\nEF\n---\nGH", 6, 1, "no method"},
    {"AB\n+C$\n---\nEF", 2, 3, "end of the row"},
    {"1.\nAB\n+C.\n---\nEF", 1, 1, "numbering"},
    {"A B X 4 = B A", 1, 5, "letter or a times sign"},
    {"A B\nX C D\n---\nE F G", 2, 1, "letter or a times sign"},
    {"AB\n+CD\n....\n= EF", 3, 1, "rule or a row of blanks"},
    {"A B    C D\nE F    G H\n---\nI J", 1, 8, "one word"},
    {"AB\nEF\n---  ---\nIJ", 3, 1, "several rules"},
    {"AB\n÷ C\n---\nD", 2, 1, "not '÷'"},
    {"  AB\nx CD\n---\n  EF\n  GH\n---\n JKL", 4, 3, "no long multiplication"},
    {"  AB\nx CD\n---\n  EF\n-GH\n---\n JKL", 5, 2, "only be added"},
    {"  AB\nx CD\n---\n  EF\n GH", 5, 2, "both its rule lines"},
    {"AB)CDE\n---\nFG\n---\nH", 1, 1, "quotient"},
    {" F\n---\nAB)CDE\n+CDE\n---\n0", 4, 2, "fits no long division"},
    {" FGH\n---\nAB)????\n??\n---\n???\n???\n---\n0", 4, 1, "fit no long division"},
    {"???? / AB = FGH; - ?? = ???; - ??? = 0", 1, 1, "or more than one"},
    {"A*BCD=E; +F=G", 1, 1, "ROW(00)"},
    {"A+B=C; +D=E", 1, 8, "a word"},
    {"A+B=C(0)", 1, 6, "missing operator"},
    {"HOMEWORK\n AB\n+CD\n---\n EF", 1, 1, "title"},
    {"12\n  AB\n  CD\n----\n EFG", 1, 1, "title"},
    {" AB\n+CD\n---\n EF\nanswer", 5, 1, "caption"},
    {"A1\nCD\nEF", 1, 1, "no sign and no rule"},
    {"  AB\nCD\n EF", 1, 3, "not lined up"},
    {" x7\n+x3\n---\nxx0", 1, 2, "the blank x"},
    {" 4#\n+ 2\n---\n 45", 1, 3, "the blank '#'"},
    {"A+B=C#", 1, 6, "the blank '#'"},
    {"A_1+B=C", 1, 2, "_{7} for a base"},
    {"_A\n+B\n__\nCD", 3, 1, "rule or a row of blanks"},
    {"...AB\n+..CD\n-----\n..EFG", 1, 1, "indentation"},
    {"A+B=C,DEF", 1, 6, "thousands"},
    {"A+B=C (1924)", 1, 7, "note in brackets"},
    {"ABC/D=EF r G", 1, 10, "remainder"},
    {"AB: C=D", 1, 3, "colon"},
    {"\\frac{A}{B}=C", 1, 1, "LaTeX"},
    {"\\begin{array}{r}A\\\\+B\\end{array}", 1, 1, "LaTeX"},
    {"[\"AB\", \"CD\"]", 1, 1, "JSON array"},
    {"| A+B=C |", 1, 1, "table"},
    {" AB   hint\n+CD\n---\n EF", 1, 7, "remark"},
    {"CDE | AB\nFG\n--\nH", 1, 1, "quotient"},
    {"√ABC\nD\n-\nE", 1, 2, "has its root"},
    {"A+B=C\n+ +\nD+E=F\n= = =\nG+H=I", 2, 1, "fits no grid"},
    {"+  +  +\nD+E=F", 1, 1, "grid's row of signs"},
    {" AB\n+CD\n---\n EF\nA=Q", 5, 3, "no letter Q"},
};

static void refuses_with_place_and_cause(void **) {
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        crypta_error error = refusal(faults[i].text, &usual);
        if (error.line != faults[i].line || error.column != faults[i].column ||
            !strstr(error.message, faults[i].cause))
            fail_msg("%s\ngives %zu:%zu: %s", faults[i].text, error.line, error.column,
                     error.message);
    }
    assert_contains(refusal("A8=B", &(crypta_rules){.base = 8}).message, "base 8 has no digit 8");
    assert_contains(refusal("A=B", &(crypta_rules){.base = 65}).message, "from 2 to 64");
    assert_contains(refusal("A=BC", &(crypta_rules){.digits = 1 << 10}).message, "stands alone");
    assert_contains(refusal("A=B", &(crypta_rules){.show = "AB_{7}"}).message, "base 7 lacks");
    assert_contains(refusal("For N in 1..9: N=A", &usual).message, "label");
    assert_contains(refusal("A=B", &(crypta_rules){.show = "A+Q"}).message, "no letter Q");
    assert_contains(refusal("A=B", &(crypta_rules){.show = "A?"}).message, "blank");
    assert_contains(refusal("A=B", &(crypta_rules){.show = "A=B"}).message, "no relation");
    assert_contains(refusal("A=B", &(crypta_rules){.maximize = "A", .minimize = "B"}).message,
                    "not both");
}

/* Each puzzle as `line:text|`, without its line ends. */
static void split(const char *stream, size_t piece, Buffer *out) {
    crypta_reader *reader = crypta_reader_new();
    for (size_t left = strlen(stream), size = 1; size; stream += size, left -= size) {
        size = left < piece ? left : piece;
        assert_true(crypta_reader_feed(reader, stream, size));
        crypta_reader_expect_more(reader);
        for (crypta_source source; crypta_reader_next(reader, &source);) {
            buffer_format(out, "%zu:", source.line);
            for (size_t i = 0; i < source.size; i++)
                buffer_repeat(out, source.text[i], (unsigned char)source.text[i] > '\r');
            buffer_byte(out, '|');
        }
    }
    crypta_reader_free(reader);
}

static void splits_streams_however_they_arrive(void **) {
    static const char *const streams[][2] = {
        {"A=B\r\n\r\n# note\rC=D\nE=F", "1:A=B|4:C=D|5:E=F|"},
        {"A+\n# note\nB*\nC=D\n", "1:A+# noteB*C=D|"},
        {"A+B\nC=D\nword\n#\nmore\nE+\nF=G\n", "1:A+B|2:C=D|3:word|5:more|6:E+F=G|"},
        {"A title\nAB\r\nCD+\r\n--\r\nEF\r\n\r\nAB\n+CD\n= EF\nG=H",
         "1:A title|2:ABCD+--EF|7:AB+CD= EF|10:G=H|"},
        {"1. A+\n2. B=C\nChapter 1 -\nD=E\nF=\n", "1:1. A+|2:2. B=C|3:Chapter 1 -|4:D=E|5:F=|"},
        {"A+\n\n\n=B\nodd(C)\nD+", "1:A+|4:=B|5:odd(C)|6:D+|"},
        {"Solve:\n```\nAB\nCD\nEF\n```\n---\nA+B\n= C\nD+E=\nF\n", "3:ABCDEF|8:A+B= C|10:D+E=F|"},
        {"AB\n+B\n--\nBA\nA=1\nCD+E=F\n", "1:AB+B--BAA=1|6:CD+E=F|"},
        {"1) AB\n+B\n--\nBA\n2) CD\n+D\n--\nDC", "1:1) AB+B--BA|5:2) CD+D--DC|"},
        {"A=B\n-   -\nC=D\n= =\nE=F\nGH=IJ\n* * *\nK=L", "1:A=B-   -C=D= =E=F|6:GH=IJ|8:K=L|"},
        {"A/B=C;\n-D=E;\n-F=G\nH=I", "1:A/B=C;-D=E;-F=G|4:H=I|"},
        {"\\begin{array}{r}\nA\\\\\n\\text{B}\n\\end{array}\nA=B\n[\n[\"A\"]\n]\nC=D",
         "1:\\begin{array}{r}A\\\\\\text{B}\\end{array}|5:A=B|6:[[\"A\"]]|9:C=D|"},
        {"12*34\n56*78\n√49\n", "1:12*34|2:56*78|3:√49|"},
    };
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        for (size_t piece = 1; piece <= strlen(streams[i][0]); piece++) {
            Buffer out = {};
            split(streams[i][0], piece, &out);
            assert_string_equal(buffer_string(&out), streams[i][1]);
            crypta_buffer_free(&out);
        }
}

static void describe(const char *stream, size_t size, Buffer *out) {
    crypta_reader *reader = crypta_reader_new();
    crypta_puzzle *puzzle = crypta_puzzle_new();
    assert_true(crypta_reader_feed(reader, stream, size) && crypta_reader_feed(reader, nullptr, 0));
    for (crypta_source source; crypta_reader_next(reader, &source);) {
        crypta_error error;
        buffer_format(out, "\n%zu: ", source.line);
        if (crypta_parse(puzzle, source.text, source.size, &usual, &error))
            crypta_print_puzzle(out, puzzle, nullptr, false);
    }
    crypta_puzzle_free(puzzle);
    crypta_reader_free(reader);
}

/* A tab at its end takes any line off the short cut for plain ones. */
static void plain_lines_read_like_any_other(void **) {
    static const char *const words[] = {"A",  "BC", "X",  "x",  "ax", "12",
                                        "7B", "ДА", "羊", "B?", "A B"};
    static const char *const signs[] = {"+",   " + ",  "-",   "*",       " x ",  "/",     "=",
                                        " = ", "=",    "; ",  "<",       "^",    " ",     "\n",
                                        "\n",  "\n+ ", "\n-", "\n---\n", "\n\n", "\n3. ", "\n4) "};
    for (uint64_t seed = 0; seed < case_count(30000); seed++) {
        Random random = {seed};
        Buffer plain = {}, tabbed = {}, first = {}, second = {};
        for (unsigned count = pick(&random, 2, 7); count--;)
            buffer_format(&plain, "%s%s", words[choose(&random, COUNT_OF(words))],
                          count ? signs[choose(&random, COUNT_OF(signs))] : "\n");
        for (size_t i = 0; i < plain.size; i++) {
            buffer_repeat(&tabbed, '\t', plain.data[i] == '\n');
            buffer_byte(&tabbed, plain.data[i]);
        }
        describe(plain.data, plain.size, &first);
        describe(tabbed.data, tabbed.size, &second);
        if (strcmp(buffer_string(&first), buffer_string(&second)) != 0)
            fail_msg("%sgives%s\nor%s", buffer_string(&plain), first.data, second.data);
        crypta_buffer_free(&plain);
        crypta_buffer_free(&tabbed);
        crypta_buffer_free(&first);
        crypta_buffer_free(&second);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_lines),
                                       cmocka_unit_test(reads_and_draws_columns),
                                       cmocka_unit_test(refuses_with_place_and_cause),
                                       cmocka_unit_test(splits_streams_however_they_arrive),
                                       cmocka_unit_test(plain_lines_read_like_any_other)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
