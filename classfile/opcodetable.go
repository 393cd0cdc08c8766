package classfile

// The opcodes of JVMS chapter 6.
const (
	Nop             Op = 0
	AConstNull      Op = 1
	IConstM1        Op = 2
	IConst0         Op = 3
	IConst1         Op = 4
	IConst2         Op = 5
	IConst3         Op = 6
	IConst4         Op = 7
	IConst5         Op = 8
	LConst0         Op = 9
	LConst1         Op = 10
	FConst0         Op = 11
	FConst1         Op = 12
	FConst2         Op = 13
	DConst0         Op = 14
	DConst1         Op = 15
	BIPush          Op = 16
	SIPush          Op = 17
	Ldc             Op = 18
	LdcW            Op = 19
	Ldc2W           Op = 20
	ILoad           Op = 21
	LLoad           Op = 22
	FLoad           Op = 23
	DLoad           Op = 24
	ALoad           Op = 25
	ILoad0          Op = 26
	ILoad1          Op = 27
	ILoad2          Op = 28
	ILoad3          Op = 29
	LLoad0          Op = 30
	LLoad1          Op = 31
	LLoad2          Op = 32
	LLoad3          Op = 33
	FLoad0          Op = 34
	FLoad1          Op = 35
	FLoad2          Op = 36
	FLoad3          Op = 37
	DLoad0          Op = 38
	DLoad1          Op = 39
	DLoad2          Op = 40
	DLoad3          Op = 41
	ALoad0          Op = 42
	ALoad1          Op = 43
	ALoad2          Op = 44
	ALoad3          Op = 45
	IALoad          Op = 46
	LALoad          Op = 47
	FALoad          Op = 48
	DALoad          Op = 49
	AALoad          Op = 50
	BALoad          Op = 51
	CALoad          Op = 52
	SALoad          Op = 53
	IStore          Op = 54
	LStore          Op = 55
	FStore          Op = 56
	DStore          Op = 57
	AStore          Op = 58
	IStore0         Op = 59
	IStore1         Op = 60
	IStore2         Op = 61
	IStore3         Op = 62
	LStore0         Op = 63
	LStore1         Op = 64
	LStore2         Op = 65
	LStore3         Op = 66
	FStore0         Op = 67
	FStore1         Op = 68
	FStore2         Op = 69
	FStore3         Op = 70
	DStore0         Op = 71
	DStore1         Op = 72
	DStore2         Op = 73
	DStore3         Op = 74
	AStore0         Op = 75
	AStore1         Op = 76
	AStore2         Op = 77
	AStore3         Op = 78
	IAStore         Op = 79
	LAStore         Op = 80
	FAStore         Op = 81
	DAStore         Op = 82
	AAStore         Op = 83
	BAStore         Op = 84
	CAStore         Op = 85
	SAStore         Op = 86
	Pop             Op = 87
	Pop2            Op = 88
	Dup             Op = 89
	DupX1           Op = 90
	DupX2           Op = 91
	Dup2            Op = 92
	Dup2X1          Op = 93
	Dup2X2          Op = 94
	Swap            Op = 95
	IAdd            Op = 96
	LAdd            Op = 97
	FAdd            Op = 98
	DAdd            Op = 99
	ISub            Op = 100
	LSub            Op = 101
	FSub            Op = 102
	DSub            Op = 103
	IMul            Op = 104
	LMul            Op = 105
	FMul            Op = 106
	DMul            Op = 107
	IDiv            Op = 108
	LDiv            Op = 109
	FDiv            Op = 110
	DDiv            Op = 111
	IRem            Op = 112
	LRem            Op = 113
	FRem            Op = 114
	DRem            Op = 115
	INeg            Op = 116
	LNeg            Op = 117
	FNeg            Op = 118
	DNeg            Op = 119
	IShl            Op = 120
	LShl            Op = 121
	IShr            Op = 122
	LShr            Op = 123
	IUShr           Op = 124
	LUShr           Op = 125
	IAnd            Op = 126
	LAnd            Op = 127
	IOr             Op = 128
	LOr             Op = 129
	IXor            Op = 130
	LXor            Op = 131
	IInc            Op = 132
	I2L             Op = 133
	I2F             Op = 134
	I2D             Op = 135
	L2I             Op = 136
	L2F             Op = 137
	L2D             Op = 138
	F2I             Op = 139
	F2L             Op = 140
	F2D             Op = 141
	D2I             Op = 142
	D2L             Op = 143
	D2F             Op = 144
	I2B             Op = 145
	I2C             Op = 146
	I2S             Op = 147
	LCmp            Op = 148
	FCmpL           Op = 149
	FCmpG           Op = 150
	DCmpL           Op = 151
	DCmpG           Op = 152
	IfEq            Op = 153
	IfNe            Op = 154
	IfLt            Op = 155
	IfGe            Op = 156
	IfGt            Op = 157
	IfLe            Op = 158
	IfICmpEq        Op = 159
	IfICmpNe        Op = 160
	IfICmpLt        Op = 161
	IfICmpGe        Op = 162
	IfICmpGt        Op = 163
	IfICmpLe        Op = 164
	IfACmpEq        Op = 165
	IfACmpNe        Op = 166
	Goto            Op = 167
	Jsr             Op = 168
	Ret             Op = 169
	TableSwitch     Op = 170
	LookupSwitch    Op = 171
	IReturn         Op = 172
	LReturn         Op = 173
	FReturn         Op = 174
	DReturn         Op = 175
	AReturn         Op = 176
	Return          Op = 177
	GetStatic       Op = 178
	PutStatic       Op = 179
	GetField        Op = 180
	PutField        Op = 181
	InvokeVirtual   Op = 182
	InvokeSpecial   Op = 183
	InvokeStatic    Op = 184
	InvokeInterface Op = 185
	InvokeDynamic   Op = 186
	New             Op = 187
	NewArray        Op = 188
	ANewArray       Op = 189
	ArrayLength     Op = 190
	AThrow          Op = 191
	CheckCast       Op = 192
	InstanceOf      Op = 193
	MonitorEnter    Op = 194
	MonitorExit     Op = 195
	Wide            Op = 196
	MultiANewArray  Op = 197
	IfNull          Op = 198
	IfNonNull       Op = 199
	GotoW           Op = 200
	JsrW            Op = 201
)

// opcodeTable describes every instruction. The decoder's arrays are derived from it.
//
// pops and pushes list operand stack values, bottom first: I is int, J long, F float, D double and A a reference.
// An x is one slot of any type, and a ? stands for the values that the instruction's operands determine.
var opcodeTable = [...]struct {
	mnemonic     string
	format       operandFormat
	pops, pushes string
	fallsThrough bool
}{
	Nop:             {"nop", noOperand, "", "", true},
	AConstNull:      {"aconst_null", noOperand, "", "A", true},
	IConstM1:        {"iconst_m1", noOperand, "", "I", true},
	IConst0:         {"iconst_0", noOperand, "", "I", true},
	IConst1:         {"iconst_1", noOperand, "", "I", true},
	IConst2:         {"iconst_2", noOperand, "", "I", true},
	IConst3:         {"iconst_3", noOperand, "", "I", true},
	IConst4:         {"iconst_4", noOperand, "", "I", true},
	IConst5:         {"iconst_5", noOperand, "", "I", true},
	LConst0:         {"lconst_0", noOperand, "", "J", true},
	LConst1:         {"lconst_1", noOperand, "", "J", true},
	FConst0:         {"fconst_0", noOperand, "", "F", true},
	FConst1:         {"fconst_1", noOperand, "", "F", true},
	FConst2:         {"fconst_2", noOperand, "", "F", true},
	DConst0:         {"dconst_0", noOperand, "", "D", true},
	DConst1:         {"dconst_1", noOperand, "", "D", true},
	BIPush:          {"bipush", signedByte, "", "I", true},
	SIPush:          {"sipush", signedShort, "", "I", true},
	Ldc:             {"ldc", byteIndex, "", "x", true},
	LdcW:            {"ldc_w", shortIndex, "", "x", true},
	Ldc2W:           {"ldc2_w", shortIndex, "", "xx", true},
	ILoad:           {"iload", byteIndex, "", "I", true},
	LLoad:           {"lload", byteIndex, "", "J", true},
	FLoad:           {"fload", byteIndex, "", "F", true},
	DLoad:           {"dload", byteIndex, "", "D", true},
	ALoad:           {"aload", byteIndex, "", "A", true},
	ILoad0:          {"iload_0", noOperand, "", "I", true},
	ILoad1:          {"iload_1", noOperand, "", "I", true},
	ILoad2:          {"iload_2", noOperand, "", "I", true},
	ILoad3:          {"iload_3", noOperand, "", "I", true},
	LLoad0:          {"lload_0", noOperand, "", "J", true},
	LLoad1:          {"lload_1", noOperand, "", "J", true},
	LLoad2:          {"lload_2", noOperand, "", "J", true},
	LLoad3:          {"lload_3", noOperand, "", "J", true},
	FLoad0:          {"fload_0", noOperand, "", "F", true},
	FLoad1:          {"fload_1", noOperand, "", "F", true},
	FLoad2:          {"fload_2", noOperand, "", "F", true},
	FLoad3:          {"fload_3", noOperand, "", "F", true},
	DLoad0:          {"dload_0", noOperand, "", "D", true},
	DLoad1:          {"dload_1", noOperand, "", "D", true},
	DLoad2:          {"dload_2", noOperand, "", "D", true},
	DLoad3:          {"dload_3", noOperand, "", "D", true},
	ALoad0:          {"aload_0", noOperand, "", "A", true},
	ALoad1:          {"aload_1", noOperand, "", "A", true},
	ALoad2:          {"aload_2", noOperand, "", "A", true},
	ALoad3:          {"aload_3", noOperand, "", "A", true},
	IALoad:          {"iaload", noOperand, "AI", "I", true},
	LALoad:          {"laload", noOperand, "AI", "J", true},
	FALoad:          {"faload", noOperand, "AI", "F", true},
	DALoad:          {"daload", noOperand, "AI", "D", true},
	AALoad:          {"aaload", noOperand, "AI", "A", true},
	BALoad:          {"baload", noOperand, "AI", "I", true},
	CALoad:          {"caload", noOperand, "AI", "I", true},
	SALoad:          {"saload", noOperand, "AI", "I", true},
	IStore:          {"istore", byteIndex, "I", "", true},
	LStore:          {"lstore", byteIndex, "J", "", true},
	FStore:          {"fstore", byteIndex, "F", "", true},
	DStore:          {"dstore", byteIndex, "D", "", true},
	AStore:          {"astore", byteIndex, "A", "", true},
	IStore0:         {"istore_0", noOperand, "I", "", true},
	IStore1:         {"istore_1", noOperand, "I", "", true},
	IStore2:         {"istore_2", noOperand, "I", "", true},
	IStore3:         {"istore_3", noOperand, "I", "", true},
	LStore0:         {"lstore_0", noOperand, "J", "", true},
	LStore1:         {"lstore_1", noOperand, "J", "", true},
	LStore2:         {"lstore_2", noOperand, "J", "", true},
	LStore3:         {"lstore_3", noOperand, "J", "", true},
	FStore0:         {"fstore_0", noOperand, "F", "", true},
	FStore1:         {"fstore_1", noOperand, "F", "", true},
	FStore2:         {"fstore_2", noOperand, "F", "", true},
	FStore3:         {"fstore_3", noOperand, "F", "", true},
	DStore0:         {"dstore_0", noOperand, "D", "", true},
	DStore1:         {"dstore_1", noOperand, "D", "", true},
	DStore2:         {"dstore_2", noOperand, "D", "", true},
	DStore3:         {"dstore_3", noOperand, "D", "", true},
	AStore0:         {"astore_0", noOperand, "A", "", true},
	AStore1:         {"astore_1", noOperand, "A", "", true},
	AStore2:         {"astore_2", noOperand, "A", "", true},
	AStore3:         {"astore_3", noOperand, "A", "", true},
	IAStore:         {"iastore", noOperand, "AII", "", true},
	LAStore:         {"lastore", noOperand, "AIJ", "", true},
	FAStore:         {"fastore", noOperand, "AIF", "", true},
	DAStore:         {"dastore", noOperand, "AID", "", true},
	AAStore:         {"aastore", noOperand, "AIA", "", true},
	BAStore:         {"bastore", noOperand, "AII", "", true},
	CAStore:         {"castore", noOperand, "AII", "", true},
	SAStore:         {"sastore", noOperand, "AII", "", true},
	Pop:             {"pop", noOperand, "x", "", true},
	Pop2:            {"pop2", noOperand, "xx", "", true},
	Dup:             {"dup", noOperand, "x", "xx", true},
	DupX1:           {"dup_x1", noOperand, "xx", "xxx", true},
	DupX2:           {"dup_x2", noOperand, "xxx", "xxxx", true},
	Dup2:            {"dup2", noOperand, "xx", "xxxx", true},
	Dup2X1:          {"dup2_x1", noOperand, "xxx", "xxxxx", true},
	Dup2X2:          {"dup2_x2", noOperand, "xxxx", "xxxxxx", true},
	Swap:            {"swap", noOperand, "xx", "xx", true},
	IAdd:            {"iadd", noOperand, "II", "I", true},
	LAdd:            {"ladd", noOperand, "JJ", "J", true},
	FAdd:            {"fadd", noOperand, "FF", "F", true},
	DAdd:            {"dadd", noOperand, "DD", "D", true},
	ISub:            {"isub", noOperand, "II", "I", true},
	LSub:            {"lsub", noOperand, "JJ", "J", true},
	FSub:            {"fsub", noOperand, "FF", "F", true},
	DSub:            {"dsub", noOperand, "DD", "D", true},
	IMul:            {"imul", noOperand, "II", "I", true},
	LMul:            {"lmul", noOperand, "JJ", "J", true},
	FMul:            {"fmul", noOperand, "FF", "F", true},
	DMul:            {"dmul", noOperand, "DD", "D", true},
	IDiv:            {"idiv", noOperand, "II", "I", true},
	LDiv:            {"ldiv", noOperand, "JJ", "J", true},
	FDiv:            {"fdiv", noOperand, "FF", "F", true},
	DDiv:            {"ddiv", noOperand, "DD", "D", true},
	IRem:            {"irem", noOperand, "II", "I", true},
	LRem:            {"lrem", noOperand, "JJ", "J", true},
	FRem:            {"frem", noOperand, "FF", "F", true},
	DRem:            {"drem", noOperand, "DD", "D", true},
	INeg:            {"ineg", noOperand, "I", "I", true},
	LNeg:            {"lneg", noOperand, "J", "J", true},
	FNeg:            {"fneg", noOperand, "F", "F", true},
	DNeg:            {"dneg", noOperand, "D", "D", true},
	IShl:            {"ishl", noOperand, "II", "I", true},
	LShl:            {"lshl", noOperand, "JI", "J", true},
	IShr:            {"ishr", noOperand, "II", "I", true},
	LShr:            {"lshr", noOperand, "JI", "J", true},
	IUShr:           {"iushr", noOperand, "II", "I", true},
	LUShr:           {"lushr", noOperand, "JI", "J", true},
	IAnd:            {"iand", noOperand, "II", "I", true},
	LAnd:            {"land", noOperand, "JJ", "J", true},
	IOr:             {"ior", noOperand, "II", "I", true},
	LOr:             {"lor", noOperand, "JJ", "J", true},
	IXor:            {"ixor", noOperand, "II", "I", true},
	LXor:            {"lxor", noOperand, "JJ", "J", true},
	IInc:            {"iinc", byteIndexAndByte, "", "", true},
	I2L:             {"i2l", noOperand, "I", "J", true},
	I2F:             {"i2f", noOperand, "I", "F", true},
	I2D:             {"i2d", noOperand, "I", "D", true},
	L2I:             {"l2i", noOperand, "J", "I", true},
	L2F:             {"l2f", noOperand, "J", "F", true},
	L2D:             {"l2d", noOperand, "J", "D", true},
	F2I:             {"f2i", noOperand, "F", "I", true},
	F2L:             {"f2l", noOperand, "F", "J", true},
	F2D:             {"f2d", noOperand, "F", "D", true},
	D2I:             {"d2i", noOperand, "D", "I", true},
	D2L:             {"d2l", noOperand, "D", "J", true},
	D2F:             {"d2f", noOperand, "D", "F", true},
	I2B:             {"i2b", noOperand, "I", "I", true},
	I2C:             {"i2c", noOperand, "I", "I", true},
	I2S:             {"i2s", noOperand, "I", "I", true},
	LCmp:            {"lcmp", noOperand, "JJ", "I", true},
	FCmpL:           {"fcmpl", noOperand, "FF", "I", true},
	FCmpG:           {"fcmpg", noOperand, "FF", "I", true},
	DCmpL:           {"dcmpl", noOperand, "DD", "I", true},
	DCmpG:           {"dcmpg", noOperand, "DD", "I", true},
	IfEq:            {"ifeq", shortOffset, "I", "", true},
	IfNe:            {"ifne", shortOffset, "I", "", true},
	IfLt:            {"iflt", shortOffset, "I", "", true},
	IfGe:            {"ifge", shortOffset, "I", "", true},
	IfGt:            {"ifgt", shortOffset, "I", "", true},
	IfLe:            {"ifle", shortOffset, "I", "", true},
	IfICmpEq:        {"if_icmpeq", shortOffset, "II", "", true},
	IfICmpNe:        {"if_icmpne", shortOffset, "II", "", true},
	IfICmpLt:        {"if_icmplt", shortOffset, "II", "", true},
	IfICmpGe:        {"if_icmpge", shortOffset, "II", "", true},
	IfICmpGt:        {"if_icmpgt", shortOffset, "II", "", true},
	IfICmpLe:        {"if_icmple", shortOffset, "II", "", true},
	IfACmpEq:        {"if_acmpeq", shortOffset, "AA", "", true},
	IfACmpNe:        {"if_acmpne", shortOffset, "AA", "", true},
	Goto:            {"goto", shortOffset, "", "", false},
	Jsr:             {"jsr", shortOffset, "", "x", true},
	Ret:             {"ret", byteIndex, "", "", false},
	TableSwitch:     {"tableswitch", variableLength, "I", "", false},
	LookupSwitch:    {"lookupswitch", variableLength, "I", "", false},
	IReturn:         {"ireturn", noOperand, "I", "", false},
	LReturn:         {"lreturn", noOperand, "J", "", false},
	FReturn:         {"freturn", noOperand, "F", "", false},
	DReturn:         {"dreturn", noOperand, "D", "", false},
	AReturn:         {"areturn", noOperand, "A", "", false},
	Return:          {"return", noOperand, "", "", false},
	GetStatic:       {"getstatic", shortIndex, "", "?", true},
	PutStatic:       {"putstatic", shortIndex, "?", "", true},
	GetField:        {"getfield", shortIndex, "A", "?", true},
	PutField:        {"putfield", shortIndex, "A?", "", true},
	InvokeVirtual:   {"invokevirtual", shortIndex, "A?", "?", true},
	InvokeSpecial:   {"invokespecial", shortIndex, "A?", "?", true},
	InvokeStatic:    {"invokestatic", shortIndex, "?", "?", true},
	InvokeInterface: {"invokeinterface", shortIndexAndShort, "A?", "?", true},
	InvokeDynamic:   {"invokedynamic", shortIndexAndShort, "?", "?", true},
	New:             {"new", shortIndex, "", "A", true},
	NewArray:        {"newarray", byteIndex, "I", "A", true},
	ANewArray:       {"anewarray", shortIndex, "I", "A", true},
	ArrayLength:     {"arraylength", noOperand, "A", "I", true},
	AThrow:          {"athrow", noOperand, "A", "", false},
	CheckCast:       {"checkcast", shortIndex, "A", "A", true},
	InstanceOf:      {"instanceof", shortIndex, "A", "I", true},
	MonitorEnter:    {"monitorenter", noOperand, "A", "", true},
	MonitorExit:     {"monitorexit", noOperand, "A", "", true},
	Wide:            {"wide", variableLength, "?", "?", true},
	MultiANewArray:  {"multianewarray", shortIndexAndByte, "?", "A", true},
	IfNull:          {"ifnull", shortOffset, "A", "", true},
	IfNonNull:       {"ifnonnull", shortOffset, "A", "", true},
	GotoW:           {"goto_w", intOffset, "", "", false},
	JsrW:            {"jsr_w", intOffset, "", "x", true},
}
