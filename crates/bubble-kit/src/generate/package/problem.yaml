name: Bubble Shooter
uuid: UUID
source: After "Bubble Shooter", ZOJ 2743 and HDU 1547
# Yours to fill in. Most licences also need a rights_owner.
license: unknown
