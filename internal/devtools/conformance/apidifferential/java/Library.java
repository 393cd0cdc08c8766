import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A random library that follows the rules of the Java language. A type's supertypes have lower indexes. */
final class Library {
    static final int TYPE_COUNT = 5;
    static final List<String> MEMBER_NAMES = List.of("m0", "m1", "m2", "f0", "f1", "<init>0", "<init>1");

    record Member(int owner, String name, String descriptor, int flags) {
        boolean hasAny(int mask) { return (flags & mask) != 0; }

        int rankAccess() { return hasAny(ACC_PUBLIC) ? 3 : hasAny(ACC_PROTECTED) ? 2 : hasAny(ACC_PRIVATE) ? 0 : 1; }
    }

    static final class Type {
        int flags;
        boolean isSealed;
        final Set<Integer> supertypes = new TreeSet<>();
        final Map<String, Member> members = new TreeMap<>();

        boolean hasAny(int mask) { return (flags & mask) != 0; }
    }

    /** A removed type has no entry. */
    final Map<Integer, Type> types = new TreeMap<>();

    static String getName(int index) { return "p/T" + index; }

    static Library generate(Random random) {
        Library library = new Library();
        for (int index = 0; index < TYPE_COUNT; index++) {
            Type type = new Type();
            type.flags = pickTypeFlags(random);
            library.types.put(index, type);
        }
        for (int step = 0; step < 50; step++) {
            library = library.mutate(random, false);
        }
        return library;
    }

    /** Returns a valid copy with one random edit. */
    Library mutate(Random random, boolean isChange) {
        while (true) {
            Library copy = copy();
            List<Integer> indexes = new ArrayList<>(types.keySet());
            copy.editType(indexes.get(random.nextInt(indexes.size())), random, isChange);
            if (copy.types.keySet().stream().allMatch(copy::isValid)) {
                return copy;
            }
        }
    }

    private Library copy() {
        Library copy = new Library();
        types.forEach((index, original) -> {
            Type type = new Type();
            type.flags = original.flags;
            type.isSealed = original.isSealed;
            type.supertypes.addAll(original.supertypes);
            type.members.putAll(original.members);
            copy.types.put(index, type);
        });
        return copy;
    }

    private void editType(int index, Random random, boolean isChange) {
        Type type = types.get(index);
        String key = MEMBER_NAMES.get(random.nextInt(MEMBER_NAMES.size()));
        Member existing = type.members.get(key);
        int choice = random.nextInt(isChange ? 24 : 18);
        if (choice < 9) {
            Member member = pickMember(index, key, random);
            if (existing != null && choice < 7) {
                member = new Member(index, member.name(), existing.descriptor(), member.flags());
            }
            type.members.put(key, member);
        } else if (choice < 14) {
            int supertype = random.nextInt(TYPE_COUNT);
            if (!type.supertypes.remove(supertype)) {
                type.supertypes.add(supertype);
            }
        } else if (choice < 17) {
            type.flags = pickTypeFlags(random);
            type.isSealed = random.nextInt(4) == 0;
        } else if (choice < 20) {
            type.members.remove(key);
        } else if (choice < 22 && existing != null) {
            int target = random.nextInt(TYPE_COUNT);
            type.members.remove(key);
            types.getOrDefault(target, new Type()).members
                .put(key, new Member(target, existing.name(), existing.descriptor(), existing.flags()));
        } else if (choice == 22) {
            type.members.clear();
            type.flags = pickTypeFlags(random);
        } else if (random.nextInt(3) == 0) {
            types.remove(index);
            types.values().forEach(other -> other.supertypes.remove(index));
        }
    }

    private static int pick(Random random, int... choices) { return choices[random.nextInt(choices.length)]; }

    private static int pickTypeFlags(Random random) {
        int anInterface = ACC_INTERFACE | ACC_ABSTRACT;
        return (random.nextInt(6) == 0 ? 0 : ACC_PUBLIC)
            | pick(random, 0, 0, ACC_FINAL, ACC_ABSTRACT, ACC_ABSTRACT, anInterface, anInterface);
    }

    private Member pickMember(int owner, String key, Random random) {
        int access = pick(random, ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC, ACC_PROTECTED, ACC_PROTECTED, 0, ACC_PRIVATE);
        boolean isAlternative = random.nextInt(6) == 0;
        if (key.startsWith("<init>")) {
            return new Member(owner, "<init>", key.endsWith("0") ? "()V" : "(I)V", access);
        }
        if (key.startsWith("f")) {
            int modifiers = pick(random, 0, 0, ACC_STATIC, ACC_FINAL, ACC_STATIC | ACC_FINAL);
            return new Member(owner, key, isAlternative ? "Z" : "I", access | modifiers);
        }
        int modifiers =
            pick(random, 0, 0, 0, ACC_ABSTRACT, ACC_ABSTRACT, ACC_FINAL, ACC_STATIC, ACC_STATIC | ACC_FINAL);
        return new Member(owner, key, isAlternative ? "()I" : "()V", access | modifiers);
    }

    boolean isInterface(int index) { return types.get(index).hasAny(ACC_INTERFACE); }

    /** Returns the type and all its supertypes, subtypes first. */
    List<Integer> listSupertypes(int index) {
        TreeSet<Integer> all = new TreeSet<>(Set.of(index));
        types.get(index).supertypes.forEach(supertype -> all.addAll(listSupertypes(supertype)));
        return new ArrayList<>(all.descendingSet());
    }

    /** Returns the declarations of a method that the type declares or inherits, overridden or not. */
    private List<Member> listDeclarations(int index, String name) {
        List<Member> declarations = new ArrayList<>();
        for (int owner : listSupertypes(index)) {
            Member m = types.get(owner).members.get(name);
            if (m != null && (owner == index || !m.hasAny(ACC_PRIVATE | (isInterface(owner) ? ACC_STATIC : 0)))) {
                declarations.add(m);
            }
        }
        return declarations;
    }

    private boolean overrides(Member a, Member b) {
        boolean isClassOverInterface = !isInterface(a.owner()) && isInterface(b.owner());
        return a != b && (listSupertypes(a.owner()).contains(b.owner()) || isClassOverInterface);
    }

    /** Returns the declarations of a method that no other overrides. */
    List<Member> findMethods(int index, String name) {
        List<Member> all = listDeclarations(index, name);
        return all.stream().filter(b -> all.stream().noneMatch(a -> overrides(a, b))).toList();
    }

    private boolean isValid(int index) {
        Type type = types.get(index);
        if (type.supertypes.stream()
            .anyMatch(s -> s >= index || !types.containsKey(s) || types.get(s).hasAny(ACC_FINAL))) {
            return false;
        }
        long superclassCount = type.supertypes.stream().filter(s -> !isInterface(s)).count();
        boolean hasSubtype = types.values().stream().anyMatch(other -> other.supertypes.contains(index));
        return superclassCount <= (isInterface(index) ? 0 : 1) && (hasSubtype || !type.isSealed)
            && type.members.values().stream().allMatch(m -> hasValidFlags(m, isInterface(index)))
            && MEMBER_NAMES.stream().filter(name -> name.startsWith("m")).allMatch(name -> isValidMethod(index, name));
    }

    private static boolean hasValidFlags(Member m, boolean isInInterface) {
        if (m.hasAny(ACC_ABSTRACT) && m.hasAny(ACC_PRIVATE)) {
            return false;
        }
        return !isInInterface || switch (m.name().charAt(0)) {
            case 'f' -> m.flags() == (ACC_PUBLIC | ACC_STATIC | ACC_FINAL);
            case 'm' -> m.hasAny(ACC_PUBLIC | ACC_PRIVATE) && !m.hasAny(ACC_FINAL);
            default -> false;
        };
    }

    /** JLS 8.4.8 and 9.4.1. */
    private boolean isValidMethod(int index, String name) {
        List<Member> all = listDeclarations(index, name);
        for (Member a : all) {
            for (Member b : all) {
                boolean isWeaker = a.rankAccess() < b.rankAccess() || b.hasAny(ACC_FINAL);
                if (!a.descriptor().equals(b.descriptor()) || a.hasAny(ACC_STATIC) != b.hasAny(ACC_STATIC)
                    || overrides(a, b) && isWeaker) {
                    return false;
                }
            }
        }
        List<Member> selected = findMethods(index, name);
        long abstractCount = selected.stream().filter(m -> m.hasAny(ACC_ABSTRACT)).count();
        return (abstractCount == 0 || types.get(index).hasAny(ACC_ABSTRACT))
            && (selected.size() <= 1 || abstractCount == selected.size());
    }
}
